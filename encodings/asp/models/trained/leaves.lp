% A contest is won if the leaves that x' reaches, and the linear terms, add up to enough.
%
% Reads    lead(Contest,Least), gain(Contest,Leaf,Gain), slope(Contest,A,Gain), at(Leaf)
% Derives  won(Contest)
#defined lead/2. #defined gain/3. #defined slope/3.

won(Contest) :- lead(Contest,Least),
                #sum { Gain,leaf,Leaf : gain(Contest,Leaf,Gain), at(Leaf) ;
                       Gain,choice,A : slope(Contest,A,Gain), change(A) } >= Least.
