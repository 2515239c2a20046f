% Where the new case changes, a past case is there if x' has all its features.
%
% Reads    condition(F,On,Off): x' has feature F if it holds choice On and not choice Off
%          past_case(Node), requires(Node,F)
% Derives  pick(Node)
#defined condition/3. #defined past_case/1. #defined requires/2.

shows(F) :- condition(F,On,Off), pick(On), not pick(Off).
pick(Node) :- past_case(Node), shows(F) : requires(Node,F).
