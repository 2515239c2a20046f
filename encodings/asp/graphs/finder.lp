% The candidates for the extensions of one framework, for checking a counterfactual apart from the search.
%
% Reads    semantics(M,Semantics), here(M,A), violated(M)
% Derives  in(M,A)
#defined counted/1. #defined query/2.

{ in(M,A) } :- here(M,A).
:- violated(_).

% Large extensions first: they refute more, and are preferred ones sooner.
#heuristic in(M,A) : here(M,A). [1,true]

#show.
#show A : in(_,A).
