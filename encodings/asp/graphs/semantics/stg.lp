% Stage semantics: conflict-free, with a maximal range (range.lp).
%
% Reads    semantics(M,stg), here(M,A), attack(M,A,B), in(M,A), in_range(M,A)
% Derives  by_range(M), violated(M)

by_range(M) :- semantics(M,stg).

% An argument that could simply join would widen the range. Saying so saves most of the search.
clashes(M,A) :- semantics(M,stg), attack(M,A,B), in(M,B).
violated(M) :- semantics(M,stg), here(M,A), not in_range(M,A), not clashes(M,A), not attack(M,A,A).
