% Each further point of the frontier asks more of the models, in the solver that found the last.
%
% Reads    demand(Least,t)
#defined demand/2.

#program demand(t).

:- demand(Least,t), #sum { Weight,M : counted(M), model(M,_,Weight) } < Least.

#program base.
