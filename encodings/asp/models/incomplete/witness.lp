% Completions with the wanted outputs on frozen sets. Model 0 owns the completion.
%
% Derives  counted(0)

counted(0).
#project included/2.
