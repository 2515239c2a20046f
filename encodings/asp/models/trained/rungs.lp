% The same sum as in leaves.lp, over the rungs between one tree's gains. A rung is out of reach as
% soon as all the leaves at or above it are, so clingo always knows the best that a tree can give.
%
% Reads    lead(Contest,Least), rung(Contest,Rung,Gain), lifts(Leaf,Rung), slope(Contest,A,Gain),
%          at(Leaf). The rungs of one tree have consecutive numbers, with a gap before the next tree
% Derives  won(Contest)
#defined lead/2. #defined rung/3. #defined lifts/2. #defined slope/3.

reached(Rung) :- lifts(Leaf,Rung), at(Leaf).
reached(Rung) :- rung(_,Rung,_), reached(Rung+1).

won(Contest) :- lead(Contest,Least),
                #sum { Gain,Rung : rung(Contest,Rung,Gain), reached(Rung) ;
                       Gain,choice,A : slope(Contest,A,Gain), change(A) } >= Least.
