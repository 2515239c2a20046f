% A case base in a dispute (proof.lp). Equal cases are one node; the default case is never missing.
%
% Reads    default_node(M,A), threat(M,A,B), below(C,A): C has A's outcome and fewer features,
%          with nothing between them
% Derives  missing(M,A), withheld(M,A,B)
#defined threat/3. #defined below/2.

missing(M,A) :- ally(M,A), not pick(A), not default_node(M,A).
missing(M,A) :- foe(M,A), not pick(A), not default_node(M,A).

% A more concise threat takes the attack over. Whatever lies above a threat is a threat too, so
% it is enough to look one step down.
withheld(M,A,B) :- threat(M,C,B), below(C,A), threat(M,A,B), pick(C).
withheld(M,A,B) :- withheld(M,C,B), below(C,A), threat(M,A,B).
