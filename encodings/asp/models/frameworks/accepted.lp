% Is the goal accepted in the framework restricted to the given set? reasoning.lp answers.
%
% Reads    query(M,accepted), goal(M,A), wanted(M,Output), given(M,A)
% Derives  removed(M,A), asked(M,A), binding(M)

removed(M,A) :- query(M,accepted), possible(M,A), not given(M,A).
asked(M,A) :- goal(M,A).

% A framework that lacks the goal answers false, whatever its extensions.
binding(M) :- goal(M,A), exists(M,A), counted(M).
:- goal(M,A), not exists(M,A), counted(M), wanted(M,true).
