% One set of arguments that stand shows the wanted output under a patch. Each attacker of one that
% stands must fall.
%
% Reads    tie(M,A,B,Choice): M has the attack where x' holds the choice
%          strike(M,B,Choice): a stand-in, which may be an attack on B from whatever stands
%          may(M,A), must(M,A): A can stand, and has to
%          doomed(M,A): A is one of those that may not all be in the grounded extension
%          founded(M), rootless(M), opposing(M), covered(M,A), outsider(M,A)
% Derives  stands(M,A), falls(M,B), exempt(M,Choice), undecided(M,A)
#defined tie/4. #defined strike/3. #defined may/2. #defined must/2. #defined doomed/2.
#defined founded/1. #defined opposing/1. #defined covered/2. #defined outsider/2.
#defined rootless/1.

% In the grounded extension, an argument may stand only after its attackers have fallen.
{ stands(M,A) } :- may(M,A), counted(M), not founded(M).
{ stands(M,A) } :- may(M,A), counted(M), founded(M), falls(M,B) : tie(M,B,A,Choice), pick(Choice).
falls(M,B) :- tie(M,A,B,Choice), pick(Choice), stands(M,A).
:- stands(M,A), tie(M,B,A,Choice), pick(Choice), not falls(M,B).

% The attack behind a stand-in may come from an argument that stands in some models only.
exempt(M,Choice) :- strike(M,B,Choice), change(Choice), stands(M,B), not opposing(M).
falls(M,B) :- strike(M,B,Choice), change(Choice), not exempt(M,Choice), started(M).

% Where every argument that might strike is attacked, the patch must first leave one unattacked.
started(M) :- strike(M,_,_), not rootless(M).
started(M) :- rootless(M), may(M,A), not pick(Choice) : tie(M,_,A,Choice).

% To accept arguments, those that stand are an admissible set that holds them.
:- must(M,A), counted(M), not stands(M,A).
:- stands(M,A), falls(M,A), not opposing(M).

% To keep one out of the grounded extension, "stands" is "not rejected", and may rest on a cycle.
:- opposing(M), counted(M), not falls(M,A) : doomed(M,A).

% Stable: what does not stand falls.
:- covered(M,A), counted(M), not stands(M,A), not falls(M,A).

% Complete: what neither stands nor falls has an attacker of the same kind.
undecided(M,A) :- outsider(M,A), counted(M), not falls(M,A).
:- undecided(M,A), not threatened(M,A).
threatened(M,A) :- tie(M,B,A,Choice), pick(Choice), undecided(M,B).

#show exempt/2.
