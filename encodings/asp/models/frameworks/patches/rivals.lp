% The input is preferred only if no set of undecided arguments is admissible among them. These are
% the sets that refuted a patch, as they arrive in stages t. Each needs a flaw.
%
% Reads    contender(N,M,t), member_of(N,A,t), and tie/4, undecided/2 from standing.lp
% Derives  flawed(N)
#defined contender/3. #defined member_of/3.

#program stage(t).

flawed(N) :- contender(N,M,t), member_of(N,A,t), not undecided(M,A).
flawed(N) :- contender(N,M,t), member_of(N,A,t), tie(M,B,A,Choice), member_of(N,B,t), pick(Choice).
flawed(N) :- contender(N,M,t), member_of(N,A,t), tie(M,B,A,Choice), not member_of(N,B,t),
             pick(Choice), undecided(M,B), not pick(Reply) : tie(M,C,B,Reply), member_of(N,C,t).
:- contender(N,_,t), not flawed(N).

#program base.
