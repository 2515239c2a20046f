% A framework under a patch, for the rules of graphs/framework.lp. M has an owner there, so it
% judges the input set, which is frozen.
%
% Reads    link(M,A,B,Choice): M has the attack where x' holds the choice
%          uncertain_link(M,A,B,Choice,Part), patched(M), stand_in(Choice)
% Derives  attack(M,A,B), excused(M)
#defined link/4. #defined uncertain_link/5. #defined patched/1. #defined stand_in/1.

attack(M,A,B) :- patched(M), link(M,A,B,Choice), pick(Choice), here(M,A), here(M,B).
attack(M,A,B) :- uncertain_link(M,A,B,Choice,Part), pick(Choice), chosen(M,Part),
                 here(M,A), here(M,B).

% A stand-in may be any of many attacks. These rules cannot tell what those do, so they ask nothing.
excused(M) :- patched(M), stand_in(Choice), change(Choice).
