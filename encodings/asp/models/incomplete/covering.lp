% Each extension that is found covers the completions of which it is one. The next must come from
% a completion that is not yet covered. Cover t is a decision diagram, whose node 1 is true.
%
% Reads    branch(Node,Part,Yes,No,t), cover(Root,t), included(0,Part)
% Derives  reaches(Node,t)
#defined branch/5. #defined cover/2.

#show in/2.

#program cover(t).

reaches(1,t).
reaches(Node,t) :- branch(Node,Part,Yes,_,t), included(0,Part), reaches(Yes,t).
reaches(Node,t) :- branch(Node,Part,_,No,t), not included(0,Part), reaches(No,t).
:- cover(Root,t), reaches(Root,t).

#program base.
