% How the choices of one feature hang together. A number has a choice for each stop that it may
% pass, and a category has one for each value.
%
% Reads    opens(Feature,A): the first choice in one direction, or a category's value in x
%          follows(A,B): choice A lies beyond choice B
%          home(A): A is a category's value in x
#defined opens/2. #defined follows/2. #defined home/1.

% A number moves one way, and passes the nearer stops first.
:- opens(Feature,A), opens(Feature,B), A < B, change(A), change(B).
:- follows(A,B), change(A), not change(B).

% A category that leaves its value takes exactly one other.
:- home(A), change(A), not 1 = #count { B : follows(B,A), change(B) }.

% The models' facts name choice -1 for what always holds, and choice -2 for what never does.
pick(-1).
