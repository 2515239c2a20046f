% Admissible semantics: defence.lp says it all.
%
% Reads    semantics(M,ad)
% Derives  admissible(M)

admissible(M) :- semantics(M,ad).
