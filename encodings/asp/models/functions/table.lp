% A table, as a decision diagram. Node 1 is "the wanted output" and node 0 "any other".
%
% Reads    root(M,Node), branch(M,Node,A,Without,With)
#defined branch/5.

leads(M,1) :- root(M,_).
leads(M,Node) :- branch(M,Node,A,Without,_), not pick(A), leads(M,Without).
leads(M,Node) :- branch(M,Node,A,_,With), pick(A), leads(M,With).

:- counted(M), root(M,Node), not leads(M,Node).
