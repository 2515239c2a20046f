% Added to a user's encoding, so that its changes can be read and listed.
%
% Reads    change(A)
#defined change/1.

#minimize { 0@1,nothing }.
#project change/1.
#show change/1.
