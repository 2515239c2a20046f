% The solver chooses a completion of incomplete framework M.
%
% Reads    part(M,Part), part_needs(M,Attack,Argument)
% Derives  included(M,Part)
#defined part/2. #defined part_needs/3.

{ included(M,Part) } :- part(M,Part).

% An attack with an absent end is absent, so each distinct completion is chosen one way only.
:- part_needs(M,Attack,Argument), included(M,Attack), not included(M,Argument).

#show included/2.
