% Preferred semantics: complete (co.lp) and maximal. To show that a set is not maximal, guess a
% larger admissible one. To show that it is, there must be none: saturation.lp, or refinement.
%
% Reads    semantics(M,pr), sought(M), shunned(M), here(M,A), attack(M,A,B), in(M,A)
% Derives  violated(M), no_rival(M,larger)
#defined shunned/1. #defined sought/1.

complete(M) :- semantics(M,pr).
no_rival(M,larger) :- semantics(M,pr), sought(M).

{ extra(M,A) } :- semantics(M,pr), shunned(M), here(M,A), not in(M,A), not defeated(M,A).
countered(M,B) :- attack(M,A,B), extra(M,A).
:- extra(M,A), countered(M,A).
:- extra(M,A), attack(M,B,A), not defeated(M,B), not countered(M,B).
violated(M) :- extra(M,_).
