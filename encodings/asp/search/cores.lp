% The terms of the objective, and sums of them, as search/cores.py asks about them. They arrive
% in steps t. A term is an element, a clique, or "at least so many of these terms are due".
%
% Reads    objective_term(N,t), at_least(N,Least,t), summand(N,M)
% Derives  refuse(N): if assumed, term N is not due
#defined objective_term/2. #defined at_least/3. #defined summand/2.

#program terms(t).

due(A) :- objective_term(A,t), change(A).
due(Q) :- objective_term(Q,t), emptied(Q).
due(N) :- at_least(N,Least,t), #count { M : summand(N,M), due(M) } >= Least.

% If an assumption is false already when its turn comes, clingo blames all that came before it.
% The detour through insist(N) keeps refuse(N) open, so that it ends in a conflict, which clingo
% does analyse. The heuristic keeps both out of learnt constraints.
{ refuse(N) ; insist(N) } :- objective_term(N,t).
:- objective_term(N,t), refuse(N), not insist(N).
:- objective_term(N,t), refuse(N), insist(N), due(N).
#heuristic refuse(N) : objective_term(N,t). [-1,sign]
#heuristic insist(N) : objective_term(N,t). [-1,sign]

#program base.
