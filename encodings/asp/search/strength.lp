% Enough models must give their wanted output. counted(M) is the one interface to the models:
% each kind of model forbids it unless M gives that output on x'.
%
% Reads    model(M,Group,Weight), everyone, step(State,Group,Least,Next), widest,
%          one_of(N,M), too_few(N,M)
% Derives  counted(M)
#defined model/3. #defined everyone/0. #defined step/4. #defined widest/0.
#defined one_of/2. #defined too_few/2.

counted(M) :- model(M,_,_), everyone.
{ counted(M) } :- model(M,_,_), not everyone.

% F(x,x') >= k is too large for clingo's integers, so it arrives as a diagram of thresholds on
% the groups of models that agree on x. Some path from state 1 to state 0 must hold.
met(0).
met(State) :- step(State,Group,Least,Next), met(Next),
              #sum { Weight,M : counted(M), model(M,Group,Weight) } >= Least.
:- not everyone, not met(1).

% Set N holds more models than may fail, so one of them must comply.
:- one_of(N,_), not counted(M) : one_of(N,M).

% Large weights are rounded up. Where that misled, set N is known to fall short.
:- too_few(N,_), not counted(M) : model(M,_,Weight), Weight > 0, not too_few(N,M).

% The frontier wants the most models among the closest counterfactuals.
#minimize { Weight@0,M : widest, model(M,_,Weight), not counted(M) }.

#show counted/1.
