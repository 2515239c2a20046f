% The user's constraints on x'.
%
% Reads    max_changes(Most), uncounted(A), between(C,Least,Most), among(C,A), premise(C,A),
%          conclusion(C,A), avoids(C,Most), avoided(C,A), guard(Program),
%          and holds(Program,Atom) from programs/program.lp
#defined max_changes/1. #defined between/3. #defined among/2. #defined premise/2.
#defined conclusion/2. #defined guard/1. #defined holds/2. #defined uncounted/1.
#defined avoids/2. #defined avoided/2.

% A feature takes several choices, of which only one is counted.
:- max_changes(Most), #count { A : change(A), not uncounted(A) } > Most.

% An alternative does not make the whole change of an earlier one.
:- avoids(C,Most), #count { A : avoided(C,A), change(A) } > Most.

:- between(C,Least,Most), not Least <= #count { A : among(C,A), pick(A) } <= Most.

:- conclusion(C,B), not pick(B), pick(A) : premise(C,A).

% Atom 0 is the head of each integrity constraint in the user's program.
:- guard(Program), holds(Program,0).
