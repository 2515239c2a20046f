% A hand-written encoding for one kind of problem: make x' a stable extension of every framework.
%
%   mdf-asp solve examples/witness/problem.toml --encoding examples/encodings/stable.lp

% x' differs from x in the changed elements.
{ change(A) } :- free(A,_).
pick(A) :- input(A), not change(A).
pick(A) :- change(A), not input(A).

% In each framework it is conflict-free, and attacks the rest.
:- pick(A), query(M,extension), not arg(M,A).
:- att(M,A,B), pick(A), pick(B).
:- arg(M,A), not pick(A), not pick(B) : att(M,B,A).

:- delta(D), #sum { Cost,A : change(A), free(A,Cost) } > D.
#minimize { Cost@1,A : change(A), free(A,Cost) }.
