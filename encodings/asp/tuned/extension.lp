% x' must be an extension. Each condition is stated once, for the group G of models that share it.
% S is a set of arguments (someone's attackers), and T a set of such sets. Group 0 always binds.
%
% Reads    in_group(G,M), attacker(S,A), front(T,S), barred(G,A), forced(G,A), conflict(G,A,B),
%          covered(G,A,S), defends(G,A,S), closed(G,A,T,S),
%          rival(N,M,A), rival_attacker(N,A), rival_threat(N,B), rival_reply(N,B,A)
#defined in_group/2. #defined attacker/2. #defined front/2. #defined barred/2. #defined forced/2.
#defined conflict/3. #defined covered/3. #defined defends/3. #defined closed/4.
#defined rival/3. #defined rival_attacker/2. #defined rival_threat/2. #defined rival_reply/3.

binds(0).
binds(G) :- in_group(G,M), counted(M).
hit(S) :- tracks_hits, attacker(S,A), pick(A).
tracks_hits :- closed(_,_,_,_).
tracks_hits :- defends(_,_,_).

% Settled by the grounded extension, or absent from the framework.
:- barred(G,A), binds(G), pick(A).
:- forced(G,A), binds(G), not pick(A).

% Conflict-free.
:- conflict(G,A,B), binds(G), pick(A), pick(B).

% Stable: what is left out is attacked.
:- covered(G,A,S), binds(G), not pick(A), not pick(B) : attacker(S,B).

% Admissible: each attacker of a member is attacked.
:- defends(G,A,S), binds(G), pick(A), not hit(S).

% Complete: a defended argument is in. Under pr it may defend itself, unless S attacks it.
:- closed(G,A,T,Own), binds(G), not pick(A), not hit(Own), hit(S) : front(T,S).

% Preferred, as learnt so far: set N defends itself once its threats are answered, so it is in.
answered(N,B) :- rival_reply(N,B,A), pick(A).
joins(N) :- rival(N,_,_), not pick(A) : rival_attacker(N,A); answered(N,B) : rival_threat(N,B).
:- rival(N,M,A), counted(M), joins(N), not pick(A).
