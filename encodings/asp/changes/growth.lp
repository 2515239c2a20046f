% Elements that come into scope at a later stage t; change.lp has those of stage 0.
%
% Reads    late_input(A,t), late_free(A,Cost,t), max_changes(Most)
% Derives  change(A), pick(A)
#defined late_input/2. #defined late_free/3. #defined max_changes/1. #defined uncounted/1.

#program stage(t).

{ change(A) } :- late_free(A,_,t).
pick(A) :- late_input(A,t), not change(A).
pick(A) :- late_free(A,_,t), change(A), not late_input(A,t).
#minimize { Cost@1,A : late_free(A,Cost,t), change(A) }.
#project change(A) : late_free(A,_,t).

% The count in constraints.lp knows only the elements of stage 0.
:- max_changes(Most), t > 0, #count { A : change(A), not uncounted(A) } > Most.

#program base.
