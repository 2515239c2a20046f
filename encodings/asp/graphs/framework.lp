% What all queries and semantics share. M is one framework with its question; in(M,_) is the set
% under test, and a semantics derives violated(M) when that set is not one of its extensions.
%
% Reads    query(M,Query), arg(M,A), att(M,A,B), uncertain_arg(M,A,Part),
%          uncertain_att(M,A,B,Part), owner(M,Owner), frozen(M,A), excused(M),
%          computed(M): its semantics derives the one extension, and needs no defeated/2
% Derives  given(M,A), here(M,A), attack(M,A,B), defeated(M,A), violated(M)
#defined arg/2. #defined att/3. #defined uncertain_arg/3. #defined uncertain_att/4.
#defined owner/2. #defined frozen/2. #defined included/2. #defined pick/1. #defined removed/2.
#defined in/2. #defined wanted/2. #defined semantics/2. #defined reasoning/2. #defined computed/1.
#defined excused/1.

% M judges x'. If it has an owner, it judges a frozen set in the owner's completion instead:
% that is how a chosen completion's output on x is known.
given(M,A) :- query(M,_), not owner(M,_), pick(A).
given(M,A) :- frozen(M,A).
counted(M) :- owner(M,Owner), counted(Owner), not excused(M).
chosen(M,Part) :- included(M,Part).
chosen(M,Part) :- owner(M,Owner), included(Owner,Part).

possible(M,A) :- arg(M,A).
possible(M,A) :- uncertain_arg(M,A,_).
exists(M,A) :- arg(M,A).
exists(M,A) :- uncertain_arg(M,A,Part), chosen(M,Part).

here(M,A) :- exists(M,A), not removed(M,A).
attack(M,A,B) :- att(M,A,B), here(M,A), here(M,B).
attack(M,A,B) :- uncertain_att(M,A,B,Part), chosen(M,Part), here(M,A), here(M,B).

% Every semantics asks for a conflict-free set of the framework's own arguments.
defeated(M,B) :- attack(M,A,B), in(M,A), not computed(M).
violated(M) :- in(M,A), defeated(M,A).
violated(M) :- in(M,A), not here(M,A).
