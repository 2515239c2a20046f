% The counterfactual x' and its distance from the input x.
%
% Reads    input(A), free(A,Cost), delta(D)
% Derives  change(A), and pick(A) for each element of x'
#defined input/1. #defined free/2. #defined delta/1.

{ change(A) } :- free(A,_).
pick(A) :- input(A), not change(A).
pick(A) :- change(A), not input(A).

:- delta(Delta), #sum { Cost,A : change(A), free(A,Cost) } > Delta.

#minimize { Cost@1,A : change(A), free(A,Cost) }.

% clingo proves nothing optimal under an empty objective.
#minimize { 0@1,nothing }.

#project change/1.
#show change/1.
