% The paper's U: is the given set inside an extension? reasoning.lp answers.
%
% Reads    query(M,contained), given(M,A)
% Derives  asked(M,A), binding(M)

asked(M,A) :- query(M,contained), given(M,A).
binding(M) :- query(M,contained), counted(M).
