% Ideal semantics. These rules only rule out sets that cannot be the ideal extension, and refinement
% checks the rest.
%
% Reads    semantics(M,id), attack(M,A,B), in(M,A)
% Derives  complete(M), violated(M)

complete(M) :- semantics(M,id).

% No admissible set attacks the ideal extension. So no attacker can be admissible on its own.
violated(M) :- semantics(M,id), in(M,A), attack(M,B,A), not attack(M,B,B),
               attack(M,B,C) : attack(M,C,B).
