% The counterfactual x' and its distance from the input x.
%
% Reads    input(A), free(A,Cost), delta(D), clique(Q,Cost), in_clique(Q,A)
% Derives  change(A), and pick(A) for each element of x'
#defined input/1. #defined free/2. #defined delta/1. #defined clique/2. #defined in_clique/2.

{ change(A) } :- free(A,_).
pick(A) :- input(A), not change(A).
pick(A) :- change(A), not input(A).

:- delta(Delta), #sum { Cost,A : change(A), free(A,Cost) } > Delta.

#minimize { Cost@1,A : change(A), free(A,Cost), not in_clique(_,A) }.

% At most one member of a clique can stay, so all but one are paid for in advance. This is the
% same sum, but the solver starts from a far better lower bound. A clique's cost is that of its
% cheapest member.
size(Q,Size) :- clique(Q,_), Size = #count { A : in_clique(Q,A) }.
emptied(Q) :- clique(Q,_), change(A) : in_clique(Q,A).
#minimize { Cost*(Size-1)@1,paid,Q : clique(Q,Cost), size(Q,Size) ;
            Cost@1,emptied,Q : clique(Q,Cost), emptied(Q) ;
            Own-Cost@1,A : in_clique(Q,A), clique(Q,Cost), free(A,Own), Own > Cost, change(A) }.

% clingo proves nothing optimal under an empty objective.
#minimize { 0@1,nothing }.

#project change/1.
#show change/1.
