% A user's program as a model. programs/program.lp runs it.
%
% Reads    program(M), good(M,Atom): the output atoms with which M complies, holds(M,Atom)
#defined good/2.

:- counted(M), program(M), not holds(M,Atom) : good(M,Atom).
