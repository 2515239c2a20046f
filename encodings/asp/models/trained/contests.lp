% A classifier gives the class with the highest score. So it complies by winning some contests, in
% each of which one class must lead another. leaves.lp or rungs.lp says when a contest is won.
%
% Reads    classifier(M), wins_all(M,Contest), wins_any(M,Contest), won(Contest),
%          piece(Edge,On,Off): x' takes the edge if it holds choice On and not choice Off
%          tree(Node), child(Node,Parent,Edge): an odd edge goes right, and the one before it left
%          fails(N,M), fails_at(N,Leaf), fails_exactly(N), fails_with(N,A)
% Derives  at(Node), for the nodes that x' passes
#defined wins_all/2. #defined wins_any/2. #defined piece/3. #defined tree/1. #defined child/3.
#defined fails/2. #defined fails_at/2. #defined fails_exactly/1. #defined fails_with/2.

right(Edge) :- piece(Edge,On,Off), pick(On), not pick(Off).

at(Node) :- tree(Node).
at(Node) :- child(Node,Parent,Edge), at(Parent), Edge \ 2 = 1, right(Edge).
at(Node) :- child(Node,Parent,Edge), at(Parent), Edge \ 2 = 0, not right(Edge+1).

:- counted(M), wins_all(M,Contest), not won(Contest).
:- counted(M), classifier(M), not wins_all(M,_), not won(Contest) : wins_any(M,Contest).

% Where rounding let a change pass that model M does not accept, the same leaves fail again. For a
% linear model, the same change does.
differs(N) :- fails_exactly(N), change(A), not fails_with(N,A).
:- fails(N,M), counted(M), not differs(N), at(Leaf) : fails_at(N,Leaf); change(A) : fails_with(N,A).
