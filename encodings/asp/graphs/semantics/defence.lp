% For the semantics whose extensions are admissible: the set defeats each attacker of a member.
%
% Reads    admissible(M), attack(M,A,B), in(M,A), defeated(M,A)
% Derives  exposed(M,A), violated(M)

exposed(M,B) :- admissible(M), attack(M,A,B), not defeated(M,A).
violated(M) :- in(M,A), exposed(M,A).
