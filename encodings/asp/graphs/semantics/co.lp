% Complete semantics: the set is admissible (defence.lp), and holds each argument that it defends.
%
% Reads    semantics(M,co), here(M,A), in(M,A), exposed(M,A)
% Derives  complete(M), admissible(M), violated(M)

complete(M) :- semantics(M,co).

admissible(M) :- complete(M).
violated(M) :- complete(M), here(M,A), not in(M,A), not exposed(M,A).
