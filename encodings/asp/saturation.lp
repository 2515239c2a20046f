% Universal checks by saturation: every set of arguments must be spoilt as a rival. A rival is
% admissible (stable under st), and is larger than in(M,_), or holds or lacks the asked arguments.
%
% Reads    no_rival(M,Kind), saturate(M), here(M,A), attack(M,A,B), asked(M,A), in(M,A)
#defined no_rival/2. #defined asked/2. #defined binding/1. #defined tested/1.

universal(M) :- no_rival(M,_), saturate(M).
yes(M,A) ; no(M,A) :- universal(M), possible(M,A).

spoilt(M) :- yes(M,A), not here(M,A).
spoilt(M) :- yes(M,A), yes(M,B), attack(M,A,B).
spoilt(M) :- not semantics(M,st), yes(M,A), attack(M,B,A), no(M,C) : attack(M,C,B).
spoilt(M) :- semantics(M,st), no(M,A), here(M,A), no(M,B) : attack(M,B,A).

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
