% The part of the distance that is known in advance. The costs in free/2 are lower by as much, so
% the sum is the same, but clingo starts from a far better lower bound.
%
% Reads    paid(Cost), clique(Q,Cost), in_clique(Q,A), core(K,Cost,Size), in_core(K,A)
% Derives  emptied(Q)
#defined clique/2. #defined in_clique/2. #defined paid/1. #defined core/3. #defined in_core/2.

#minimize { Cost@1,paid : paid(Cost) }.

% At most one member of a clique can stay, so all but one are paid for. The last is due if it goes.
emptied(Q) :- clique(Q,_), change(A) : in_clique(Q,A).
#minimize { Cost@1,emptied,Q : clique(Q,Cost), emptied(Q) }.

% One member of a core must change, so one is paid for. Each further one is due.
:- core(K,_,_), not change(A) : in_core(K,A).
several(K,N) :- core(K,_,Size), N = 2..Size, #count { A : in_core(K,A), change(A) } >= N.
#minimize { Cost@1,beyond,K,N : core(K,Cost,Size), N = 2..Size, several(K,N) }.
