% Semi-stable semantics: complete (co.lp), with a maximal range (range.lp).
%
% Reads    semantics(M,sst)
% Derives  complete(M), by_range(M)

complete(M) :- semantics(M,sst).
by_range(M) :- semantics(M,sst).
