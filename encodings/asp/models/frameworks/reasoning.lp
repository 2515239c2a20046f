% Are the asked arguments in some extension (credulous), or in every one (skeptical)?
%
% Reads    reasoning(M,Reasoning), wanted(M,Output), asked(M,A), binding(M)
% Derives  in(M,A), sought(M), no_rival(M,Kind)
#defined grounded/2.

% One extension shows a credulous yes or a skeptical no. A computed one shows everything.
sought(M) :- reasoning(M,credulous), wanted(M,true).
sought(M) :- reasoning(M,skeptical), wanted(M,false).
sought(M) :- reasoning(M,_), computed(M).

{ in(M,A) } :- reasoning(M,_), sought(M), not computed(M), here(M,A).
in(M,A) :- reasoning(M,_), grounded(M,A).

lacking(M) :- sought(M), asked(M,A), not in(M,A).
:- binding(M), sought(M), violated(M).
:- binding(M), sought(M), wanted(M,true), lacking(M).
:- binding(M), sought(M), wanted(M,false), not lacking(M).

% The other two answers speak of all extensions. Without saturation, refinement checks them.
no_rival(M,holding) :- reasoning(M,credulous), not sought(M).
no_rival(M,lacking) :- reasoning(M,skeptical), not sought(M).
