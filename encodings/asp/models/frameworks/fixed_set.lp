% `contained`, where each model accepts one fixed set of arguments.
%
% Reads    rejects(M,A), wants_inside(M), wants_outside(M)
#defined rejects/2. #defined wants_inside/1. #defined wants_outside/1.

:- wants_inside(M), counted(M), rejects(M,A), pick(A).
:- wants_outside(M), counted(M), not pick(A) : rejects(M,A).
