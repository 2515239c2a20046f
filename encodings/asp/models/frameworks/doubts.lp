% A chosen completion in a dispute (graphs/dispute.lp).
%
% Reads    doubtful(M,A,Part), doubtful_attack(M,A,B,Part), included(M,Part)
% Derives  falls(M,B), withheld(M,A,B)
#defined doubtful/3. #defined doubtful_attack/4.

:- doubtful(M,A,Part), not included(M,Part), stands(M,A).
falls(M,B) :- doubtful(M,B,Part), not included(M,Part).
withheld(M,A,B) :- doubtful_attack(M,A,B,Part), not included(M,Part).
