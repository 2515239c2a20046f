% Grounded semantics: the least fixed point of defence.
%
% Reads    semantics(M,gr), here(M,A), attack(M,A,B), in(M,A), tested(M)
% Derives  computed(M), grounded(M,A), violated(M)
#defined tested/1. #defined in/2.

computed(M) :- semantics(M,gr).

grounded(M,A) :- semantics(M,gr), here(M,A), beaten(M,B) : attack(M,B,A).
beaten(M,B) :- attack(M,A,B), grounded(M,A).

violated(M) :- tested(M), semantics(M,gr), in(M,A), not grounded(M,A).
violated(M) :- tested(M), grounded(M,A), not in(M,A).
