% A patch of attacks. Each choice removes an attack that x holds, or adds one.
%
% Reads    exclusive(Addition,Removal): two choices about the same attack
% Derives  pick(-1)
#defined exclusive/2.

:- exclusive(Addition,Removal), change(Addition), change(Removal).

% The models' facts name choice -1 for an attack that is always there.
pick(-1).
