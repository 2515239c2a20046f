% What refinement has learnt: reason N describes inputs on which model M fails.
%
% Reads    reason(N,M), keeps(N,A), omits(N,A), includes(N,Part), excludes(N,Part)
#defined reason/2. #defined keeps/2. #defined omits/2. #defined includes/2. #defined excludes/2.
#defined included/2.

:- reason(N,M), counted(M), pick(A) : keeps(N,A); not pick(A) : omits(N,A);
   included(M,Part) : includes(N,Part); not included(M,Part) : excludes(N,Part).
