% Complete semantics: the set holds exactly the arguments that it defends.
%
% Reads    semantics(M,co), here(M,A), attack(M,A,B), in(M,A), defeated(M,A)
% Derives  violated(M)

complete(M) :- semantics(M,co).

exposed(M,B) :- complete(M), attack(M,A,B), not defeated(M,A).
violated(M) :- in(M,A), exposed(M,A).
violated(M) :- complete(M), here(M,A), not in(M,A), not exposed(M,A).
