% The paper's V: is the given set an extension?
%
% Reads    query(M,extension), wanted(M,Output), given(M,A), violated(M),
%          unchecked(M): the rules of its semantics miss some faults, so refinement checks it
% Derives  in(M,A), tested(M), sought(M), shunned(M)
#defined unchecked/1.

tested(M) :- query(M,extension).
in(M,A) :- tested(M), given(M,A).

sought(M) :- tested(M), wanted(M,true).
shunned(M) :- tested(M), wanted(M,false).

:- counted(M), tested(M), sought(M), violated(M).
:- counted(M), shunned(M), not violated(M), not unchecked(M).
