% A case base in a dispute (graphs/dispute.lp). Equal cases are one node.
%
% Reads    threat(M,A,B,t), below(M,C,A,B,t): C threatens B too, with fewer features than A and
%          nothing between them; stands_for(Node,Case,t)
% Derives  pick(Node), withheld(M,A,B)
#defined threat/4. #defined below/5. #defined stands_for/3.

#program stage(t).

pick(Node) :- stands_for(Node,Case,t), pick(Case).

% A more concise threat takes the attack over. Whatever lies above a threat is a threat too, so
% it is enough to look one step down.
taken(M,A,B) :- threat(M,A,B,t), pick(A).
taken(M,A,B) :- threat(M,A,B,t), withheld(M,A,B).
withheld(M,A,B) :- below(M,C,A,B,t), taken(M,C,B).

#program base.
