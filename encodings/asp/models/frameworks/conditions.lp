% x' must be an extension. Each condition is stated once, for the group G of models that share it.
% Group 0 always binds.
%
% A set comes six members to a fact, padded with -1, and goes on in the set Rest (0 is empty).
% That grounds twice as fast as a fact per member under a conditional literal.
%
% Reads    in_group(G,M), barred(G,A), forced(G,A), conflict(G,A,B), defends(G,A,S),
%          attackers(S,B1..B6,Rest), covered(G,A,B1..B6,Rest): someone's attackers, and A's
%          front(T,S1..S6,Rest), closed(G,A,Own,S1..S6,Rest): the attackers of each attacker
%          rival(N,M,A), rival_attacker(N,A), rival_threat(N,B), rival_reply(N,B,A)
#defined in_group/2. #defined barred/2. #defined forced/2. #defined conflict/3. #defined defends/3.
#defined attackers/8. #defined covered/9. #defined front/8. #defined closed/10.
#defined rival/3. #defined rival_attacker/2. #defined rival_threat/2. #defined rival_reply/3.

binds(0).
binds(G) :- in_group(G,M), counted(M).

% x' holds no member of S.
misses(0).
misses(S) :- attackers(S,B1,B2,B3,B4,B5,B6,Rest), misses(Rest),
             not pick(B1), not pick(B2), not pick(B3), not pick(B4), not pick(B5), not pick(B6).

% x' holds a member of each set in T.
meets(0).
meets(T) :- front(T,S1,S2,S3,S4,S5,S6,Rest), meets(Rest),
            not misses(S1), not misses(S2), not misses(S3),
            not misses(S4), not misses(S5), not misses(S6).

% Settled by the grounded extension, or absent from the framework.
:- barred(G,A), binds(G), pick(A).
:- forced(G,A), binds(G), not pick(A).

% Conflict-free.
:- conflict(G,A,B), binds(G), pick(A), pick(B).

% Stable: what is left out is attacked. Unpacked, the rule is
%     :- arg(A), not pick(A), not pick(B) : att(B,A).
:- covered(G,A,B1,B2,B3,B4,B5,B6,Rest), binds(G), not pick(A), misses(Rest),
   not pick(B1), not pick(B2), not pick(B3), not pick(B4), not pick(B5), not pick(B6).

% Admissible: each attacker of a member is attacked. S holds that attacker's attackers:
%     :- att(B,A), pick(A), not pick(C) : att(C,B).
:- defends(G,A,S), binds(G), pick(A), misses(S).

% Complete: a defended argument is in.
%     :- arg(A), not pick(A), defeated(B) : att(B,A).
% A preferred extension also holds an argument that it does not attack, and that answers the rest
% of its attackers itself. Then Own is the set of all its attackers, and S1.. are about the others.
:- closed(G,A,Own,S1,S2,S3,S4,S5,S6,Rest), binds(G), not pick(A), misses(Own), meets(Rest),
   not misses(S1), not misses(S2), not misses(S3), not misses(S4), not misses(S5), not misses(S6).

% Preferred, as learnt so far: set N defends itself once its threats are answered, so it is in.
answered(N,B) :- rival_reply(N,B,A), pick(A).
joins(N) :- rival(N,_,_), not pick(A) : rival_attacker(N,A); answered(N,B) : rival_threat(N,B).
:- rival(N,M,A), counted(M), joins(N), not pick(A).
