% Grounded acceptance as a dispute, on the part of the graph shown so far. Allies must stand and
% foes must fall. An ally answers only the foes shown against it, so the rest counts as favourable
% and the optimum is a lower bound. Every attacker of a foe is shown.
%
% The dispute grows inside one solver: facts carry the stage t at which they arrive.
%
% Reads    defend(M,A), oppose(M,B), ally(M,A,t), foe(M,B,t), against(M,B,A,t), counter(M,A,B,t),
%          and from the kind of model withheld(M,A,B): the attack is not made
% Derives  stands(M,A), falls(M,B)
#defined defend/2. #defined oppose/2. #defined ally/3. #defined foe/3. #defined against/4.
#defined counter/4. #defined withheld/3.

:- defend(M,A), counted(M), not stands(M,A).
:- oppose(M,B), counted(M), not falls(M,B).

#program stage(t).

falls(M,B) :- foe(M,B,t), not pick(B).
falls(M,B) :- counter(M,A,B,t), stands(M,A), not withheld(M,A,B).

% To get the goal in, the defence must be founded. To keep it out, a cycle of allies will do.
{ stands(M,A) } :- ally(M,A,t), pick(A),
                   falls(M,B) : against(M,B,A,t), defend(M,_), not withheld(M,B,A).

% A cycle through a foe that came later goes unnoticed, until the dispute is grounded afresh.
:- against(M,B,A,t), stands(M,A), not withheld(M,B,A), not falls(M,B).

#program base.
