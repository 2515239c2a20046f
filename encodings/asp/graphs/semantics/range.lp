% For the semantics that want a maximal range: the set and all that it attacks. To show that a
% range is not maximal, guess a set with a wider one. To show that it is, there must be none.
%
% Reads    by_range(M), admissible(M), sought(M), shunned(M), here(M,A), attack(M,A,B), in(M,A),
%          defeated(M,A), and from saturation.lp universal(M), no(M,A)
% Derives  in_range(M,A), violated(M), no_rival(M,wider), spoilt(M)
#defined shunned/1. #defined sought/1. #defined admissible/1. #defined universal/1. #defined no/2.

in_range(M,A) :- by_range(M), in(M,A).
in_range(M,A) :- by_range(M), defeated(M,A).

% The other set is conflict-free, and admissible if extensions are.
{ other(M,A) } :- by_range(M), shunned(M), here(M,A).
hit(M,B) :- attack(M,A,B), other(M,A).
:- other(M,A), hit(M,A).
:- admissible(M), other(M,A), attack(M,B,A), not hit(M,B).

% Unless it is empty, its range strictly includes that of the set under test.
outdone(M) :- other(M,_).
gains(M) :- other(M,A), not in_range(M,A).
gains(M) :- hit(M,A), not in_range(M,A).
:- outdone(M), in_range(M,A), not other(M,A), not hit(M,A).
:- outdone(M), not gains(M).
violated(M) :- outdone(M).

% Under saturation, a rival is spoilt if it misses some of the range, or all that lies outside it.
no_rival(M,wider) :- by_range(M), sought(M).
missed(M,A) :- no_rival(M,wider), no(M,A), no(M,B) : attack(M,B,A).
spoilt(M) :- missed(M,A), in_range(M,A).
spoilt(M) :- no_rival(M,wider), universal(M), missed(M,A) : here(M,A), not in_range(M,A).
