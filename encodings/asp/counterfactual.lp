% The counterfactual x' and its distance from the input x.
%
% Reads    input(A), free(A,Cost), delta(D), clique(Q,Cost), in_clique(Q,A), paid(Cost),
%          core(K,Cost,Size), in_core(K,A)
% Derives  change(A), and pick(A) for each element of x'
#defined input/1. #defined free/2. #defined delta/1. #defined clique/2. #defined in_clique/2.
#defined paid/1. #defined core/3. #defined in_core/2.

{ change(A) } :- free(A,_).
pick(A) :- input(A), not change(A).
pick(A) :- change(A), not input(A).

:- delta(Delta), #sum { Cost,A : change(A), free(A,Cost) } > Delta.

#minimize { Cost@1,A : change(A), free(A,Cost) }.

% At most one member of a clique can stay, so all but one may be paid for in advance. The members'
% own costs are then lower by the clique's.
emptied(Q) :- clique(Q,_), change(A) : in_clique(Q,A).
#minimize { Cost@1,paid : paid(Cost) ; Cost@1,emptied,Q : clique(Q,Cost), emptied(Q) }.

% One member of a core must change, so that too is paid for in advance. Each further one is due.
:- core(K,_,_), not change(A) : in_core(K,A).
#minimize { Cost@1,beyond,K,N : core(K,Cost,Size), N = 2..Size, several(K,N) }.
several(K,N) :- core(K,_,Size), N = 2..Size, #count { A : in_core(K,A), change(A) } >= N.

% clingo proves nothing optimal under an empty objective.
#minimize { 0@1,nothing }.

#project change/1.
#show change/1.
