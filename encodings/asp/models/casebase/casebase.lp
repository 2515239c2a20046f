% AA-CBR-P: each stakeholder M builds a framework from the picked cases, and gr.lp labels it.
%
% Reads    case(A,Side), has(A,Feature), new(Feature), tier(M,Rank,Feature),
%          default(M,Case,Side), wanted(M,Output): whether the default case should be accepted
% Derives  here(M,A), attack(M,A,B), semantics(M,gr)
#defined case/2. #defined has/2. #defined new/1. #defined tier/3.

semantics(M,gr) :- default(M,_,_).

% 1. A case with a feature that the new case lacks is dropped.
irrelevant(A) :- has(A,Feature), not new(Feature).
side(M,A,Side) :- default(M,_,_), case(A,Side), not irrelevant(A).
side(M,A,Side) :- default(M,A,Side).
relevant(A) :- side(_,A,_).
here(M,A) :- side(M,A,_), pick(A).
here(M,A) :- default(M,A,_).

% 2. In the first tier where they differ, A has more than B.
exceeds(M,Rank,A,B) :- side(M,A,Side), side(M,B,1-Side), tier(M,Rank,Feature),
                       has(A,Feature), not has(B,Feature).
threatens(M,A,B) :- exceeds(M,Rank,A,B), not exceeds(M,Earlier,B,A) : Earlier = 1..Rank.

% 3. A threat is an attack, unless a more concise case makes it too.
surplus(A,B) :- has(A,Feature), relevant(A), relevant(B), not has(B,Feature).
concise(C,A) :- case(C,Side), case(A,Side), relevant(C), surplus(A,C), not surplus(C,A).
blocked(M,A,B) :- threatens(M,C,B), concise(C,A), here(M,C).
attack(M,A,B) :- threatens(M,A,B), here(M,A), here(M,B), not blocked(M,A,B).

% 4. Equal features with different outcomes attack each other.
attack(M,A,B) :- side(M,A,Side), side(M,B,1-Side), not surplus(A,B), not surplus(B,A),
                 here(M,A), here(M,B).

:- counted(M), default(M,A,_), wanted(M,true), not grounded(M,A).
:- counted(M), default(M,A,_), wanted(M,false), grounded(M,A).
