% Stable semantics: the set defeats every argument outside it.
%
% Reads    semantics(M,st), here(M,A), in(M,A), defeated(M,A)
% Derives  violated(M)

violated(M) :- semantics(M,st), here(M,A), not in(M,A), not defeated(M,A).
