% No change may include the whole of one that is listed already.
%
% Reads    listed(N,A)
#defined listed/2.

:- listed(N,_), change(A) : listed(N,A).
