-- A store as the first release wrote it. Never change this file: add one for each new version.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE actions (
    game INTEGER, number INTEGER, parent INTEGER NOT NULL, source TEXT NOT NULL,
    took_back TEXT NOT NULL, added TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,0,'import','','throw red');
INSERT INTO "actions" VALUES(1,2,1,'import','','stop');
INSERT INTO "actions" VALUES(1,3,2,'import','','fix winner 1');
INSERT INTO "actions" VALUES(2,1,0,'phone','','fix winner 2');
INSERT INTO "actions" VALUES(3,1,0,'reader','','roll 4 2
land surprise
end');
INSERT INTO "actions" VALUES(3,2,1,'buttons','','turbo');
INSERT INTO "actions" VALUES(3,3,2,'reader','','roll 5 1
land plain');
INSERT INTO "actions" VALUES(3,4,3,'reader','','roll stop
end');
INSERT INTO "actions" VALUES(3,5,4,'buttons','','rod 2');
INSERT INTO "actions" VALUES(3,6,5,'reader','','roll 4 2
land surprise
end');
INSERT INTO "actions" VALUES(4,1,0,'buttons','','card red 1');
INSERT INTO "actions" VALUES(4,2,1,'buttons','','run amy
land plain');
INSERT INTO "actions" VALUES(4,3,2,'buttons','','card red 6');
INSERT INTO "actions" VALUES(4,4,3,'buttons','','run amy
land plain');
INSERT INTO "actions" VALUES(4,5,4,'buttons','','card yellow 1');
INSERT INTO "actions" VALUES(4,6,5,'buttons','','run metal
land plain');
INSERT INTO "actions" VALUES(5,1,0,'buttons','','points 1 +2');
INSERT INTO "actions" VALUES(5,2,1,'buttons','','next');
INSERT INTO "actions" VALUES(5,3,2,'buttons','','points 2 +1');
INSERT INTO "actions" VALUES(5,4,3,'buttons','','skip 4');
INSERT INTO "actions" VALUES(5,5,4,'buttons','','skip 1');
INSERT INTO "actions" VALUES(5,6,5,'buttons','','next');
INSERT INTO "actions" VALUES(6,1,0,'buttons','','throw red');
INSERT INTO "actions" VALUES(6,2,1,'buttons','','stop');
INSERT INTO "actions" VALUES(6,3,2,'buttons','','throw blue');
INSERT INTO "actions" VALUES(6,4,3,'buttons','','throw red red');
INSERT INTO "actions" VALUES(6,5,3,'buttons','','throw green yellow');
CREATE TABLE games (
    id INTEGER PRIMARY KEY, series INTEGER NOT NULL, started TEXT NOT NULL, header TEXT NOT NULL,
    cursor INTEGER NOT NULL, draft TEXT NOT NULL, entries INTEGER NOT NULL, winners TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,1,'2026-12-25 12:02','{"game": "turbo-team", "players": ["Mia", "Leo"], "settings": {"hops": "7"}}',3,'[]',3,'[1]');
INSERT INTO "games" VALUES(2,1,'2026-12-25 12:02','{"game": "turbo-team", "players": ["Mia", "Leo"], "settings": {"hops": "7"}}',1,'[]',1,'[2]');
INSERT INTO "games" VALUES(3,3,'2026-12-25 12:02','{"game": "koala-kart", "players": ["Joyjoy", "Lisa", "Tiny", "Pawpaw"], "settings": {"laps": "2", "track": "start plain*2 surprise plain*2 turbo plain surprise plain*2 backwards plain*2 surprise plain*2 turbo plain*2 surprise plain*2 backwards plain*2 surprise plain*2 turbo plain*2 surprise plain*2 backwards plain*2 surprise plain*2 turbo plain*2 surprise plain*3", "bridges": "19-27"}}',6,'[]',12,'[]');
INSERT INTO "games" VALUES(4,4,'2026-12-25 12:02','{"game": "sonic-super-team", "players": ["Mia", "Leo", "Zo\u00eb"], "settings": {"teams": "blue, red, yellow", "track": "start plain*2 bonus plain ring plain*2 spikes plain bonus ring/plain plain loop*2 plain*2 ring/spikes plain bonus plain spikes plain*2 ring plain spikes/plain bonus plain*2 loop*2 plain ring plain*2 spikes bonus plain ring/spikes plain*2 ring plain bonus plain loop*2 plain spikes plain ring/plain plain bonus plain spikes/plain plain spikes plain*2"}}',6,'[]',9,'[]');
INSERT INTO "games" VALUES(5,5,'2026-12-25 12:02','{"game": "any-game", "players": ["Mia", "Leo", "Zo\u00eb", "Papa"], "settings": {"target": "20"}}',6,'[]',6,'[]');
INSERT INTO "games" VALUES(6,6,'2026-12-25 12:02','{"game": "turbo-team", "players": ["Mia", "Leo"], "settings": {"hops": "7"}}',5,'["red"]',4,'[]');
CREATE TABLE kept (kind TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;
INSERT INTO "kept" VALUES('box','last-game','6');
INSERT INTO "kept" VALUES('box','starts','1');
INSERT INTO "kept" VALUES('box','table','6');
INSERT INTO "kept" VALUES('pref','brightness','"low"');
INSERT INTO "kept" VALUES('pref','options turbo-team','{"hops": "7"}');
INSERT INTO "kept" VALUES('pref','players','["Zo\u00eb", "Mia"]');
INSERT INTO "kept" VALUES('pref','track koala-kart','"Garden"');
INSERT INTO "kept" VALUES('track koala-kart','garden','{"name": "Garden", "squares": ["start", "plain", "plain", "surprise", "plain", "plain", "turbo", "plain", "surprise", "plain", "plain", "backwards", "plain", "plain", "surprise", "plain", "plain", "turbo", "plain", "plain", "surprise", "plain", "plain", "backwards", "plain", "plain", "surprise", "plain", "plain", "turbo", "plain", "plain", "surprise", "plain", "plain", "backwards", "plain", "plain", "surprise", "plain", "plain", "turbo", "plain", "plain", "surprise", "plain", "plain", "plain"], "bridges": [[19, 27]]}');
COMMIT;
