% A framework in a dispute (proof.lp): what x' or the chosen completion leaves out.
%
% Reads    disputed(M), doubtful(M,A,Part), doubtful_attack(M,A,B,Part)
% Derives  missing(M,A), withheld(M,A,B)
#defined doubtful/3. #defined doubtful_attack/4. #defined included/2.

missing(M,A) :- disputed(M), ally(M,A), not pick(A).
missing(M,A) :- disputed(M), foe(M,A), not pick(A).
missing(M,A) :- doubtful(M,A,Part), not included(M,Part).
withheld(M,A,B) :- doubtful_attack(M,A,B,Part), not included(M,Part).
