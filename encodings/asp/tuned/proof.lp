% Grounded acceptance as a dispute, on the part of the graph shown so far. Allies must stand and
% foes must fall. An ally answers only the foes shown against it, so the rest counts as favourable
% and the optimum is a lower bound. Every attacker of a foe is shown.
%
% Reads    defend(M,A), oppose(M,B), ally(M,A), against(M,B,A), counter(M,A,B),
%          and from the kind of model missing(M,A), withheld(M,A,B)
#defined defend/2. #defined oppose/2. #defined ally/2. #defined against/3. #defined counter/3.
#defined missing/2. #defined withheld/3.

foe(M,B) :- against(M,B,_).
foe(M,B) :- oppose(M,B).

falls(M,B) :- foe(M,B), missing(M,B).
falls(M,B) :- counter(M,A,B), stands(M,A), not withheld(M,A,B).

% To get the goal in, the defence must be founded.
stands(M,A) :- defend(M,_), ally(M,A), not missing(M,A),
               falls(M,B) : against(M,B,A), not withheld(M,B,A).
:- defend(M,A), counted(M), not stands(M,A).

% To keep it out, a cycle of allies will do.
{ stands(M,A) } :- oppose(M,_), ally(M,A), not missing(M,A).
:- oppose(M,_), stands(M,A), against(M,B,A), not withheld(M,B,A), not falls(M,B).
:- oppose(M,B), counted(M), not falls(M,B).
