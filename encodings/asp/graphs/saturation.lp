% Universal checks by saturation: every set of arguments must be spoilt as a rival. A rival is
% conflict-free, and admissible or stable where rivals/2 says so. It is larger than in(M,_), or
% holds or lacks the asked arguments, or is of a kind that the semantics itself defines.
%
% Reads    no_rival(M,Kind), saturate(M), rivals(M,Condition), here(M,A), attack(M,A,B),
%          asked(M,A), in(M,A)
% Derives  universal(M), yes(M,A), no(M,A), spoilt(M)
#defined no_rival/2. #defined asked/2. #defined binding/1. #defined tested/1. #defined rivals/2.

universal(M) :- no_rival(M,_), saturate(M).
yes(M,A) ; no(M,A) :- universal(M), possible(M,A).

spoilt(M) :- yes(M,A), not here(M,A).
spoilt(M) :- yes(M,A), yes(M,B), attack(M,A,B).
spoilt(M) :- rivals(M,admissible), yes(M,A), attack(M,B,A), no(M,C) : attack(M,C,B).
spoilt(M) :- rivals(M,stable), no(M,A), here(M,A), no(M,B) : attack(M,B,A).

spoilt(M) :- no_rival(M,holding), asked(M,A), no(M,A).
spoilt(M) :- no_rival(M,holding), asked(M,A), not possible(M,A), universal(M).
spoilt(M) :- no_rival(M,lacking), universal(M), yes(M,A) : asked(M,A).
spoilt(M) :- no_rival(M,larger), in(M,A), no(M,A).
spoilt(M) :- no_rival(M,larger), universal(M), no(M,A) : possible(M,A), not in(M,A).

% A model that is not counted asks nothing.
spoilt(M) :- universal(M), not counted(M).
spoilt(M) :- universal(M), not tested(M), not binding(M).

yes(M,A) :- spoilt(M), possible(M,A).
no(M,A) :- spoilt(M), possible(M,A).
:- universal(M), not spoilt(M).
