PRAGMA application_id = 1466004084;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE matches (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    over INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    terms TEXT NOT NULL,
    standing TEXT NOT NULL
);
INSERT INTO "matches" VALUES(1,'icbm',0,0,'{"game":"icbm","preset":"easy","options":{"columns":6,"rows":8,"cities":3,"must_survive":1,"markers":4,"waves":3,"warheads":6,"hit":4,"mirv":false},"created":1798168200,"clock":null,"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false}','{"seats":[{"human":true,"bot":null,"name":"","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":null,"resigned":false,"hints":0,"coached":false}],"verdict":null,"rematch":null}');
INSERT INTO "matches" VALUES(2,'airships',0,0,'{"game":"airships","preset":"standard","options":{"players":2,"size":3,"levels":3,"hull":20,"max_items":10,"range":2,"diagonals":false,"roll_when_full":false,"stalemate":"draw","quiet_turns":120},"created":1798168200,"clock":{"seconds":3600,"timeout":"autoplay"},"dice":"server","hints":false,"rolls":["d6 3"],"start":0,"opened":false,"practice":false}','{"seats":[{"human":true,"bot":null,"name":"","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":null,"resigned":false,"hints":0,"coached":false},{"human":true,"bot":null,"name":"","token":"0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec","invite":null,"resigned":false,"hints":0,"coached":false}],"verdict":null,"rematch":null}');
INSERT INTO "matches" VALUES(3,'nanobots',0,1,'{"game":"nanobots","preset":"standard","options":{"radius":9,"layout":"opposite","ships":24,"steady_dock":6,"allocation":"each","shields":3,"megashields":1,"boosters":0,"core":"one-shot","emp_pierces":true,"grace":0,"turn_limit":200},"created":1798168200,"clock":null,"dice":"real","hints":true,"rolls":[],"start":0,"opened":false,"practice":true}','{"seats":[{"human":true,"bot":null,"name":"","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":null,"resigned":false,"hints":0,"coached":false},{"human":false,"bot":"easy","name":"","token":null,"invite":null,"resigned":false,"hints":0,"coached":false}],"verdict":null,"rematch":null}');
INSERT INTO "matches" VALUES(4,'resigned',1,0,'{"game":"connect_four","preset":"standard","options":{},"created":1798168200,"clock":null,"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false}','{"seats":[{"human":true,"bot":null,"name":"Zoë","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":"80cf95714dcf7bf1d588907d9bd49dbb35da95ec795031874ae587db46eea1c0","resigned":false,"hints":1,"coached":false},{"human":true,"bot":null,"name":"","token":"0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec","invite":null,"resigned":true,"hints":0,"coached":false}],"verdict":{"winners":[1],"ending":"resigned","text":"Red wins: Yellow resigned."},"rematch":"rematch"}');
INSERT INTO "matches" VALUES(5,'rematch',0,0,'{"game":"connect_four","preset":"standard","options":{},"created":1798168201,"clock":null,"dice":"server","hints":true,"rolls":[],"start":0,"opened":false,"practice":false}','{"seats":[{"human":true,"bot":null,"name":"","token":"0f6bffa9661cb5dd2f3f7b2929f33061f58a7ba7fdd689530b1a306f8ed8f3ec","invite":null,"resigned":false,"hints":0,"coached":false},{"human":true,"bot":null,"name":"Zoë","token":"3f08aace122ee2368432c1ca23a049bc640bafbf00fdf33a52429f38ba12dbf9","invite":"80cf95714dcf7bf1d588907d9bd49dbb35da95ec795031874ae587db46eea1c0","resigned":false,"hints":0,"coached":false}],"verdict":null,"rematch":null}');
INSERT INTO "matches" VALUES(6,'opened',1,0,'{"game":"icbm","preset":"standard","options":{"columns":6,"rows":8,"cities":4,"must_survive":4,"markers":4,"waves":3,"warheads":6,"hit":4,"mirv":false},"created":1798168203,"clock":null,"dice":"server","hints":true,"rolls":[],"start":1,"opened":true,"practice":false}','{"seats":[{"human":false,"bot":null,"name":"","token":null,"invite":null,"resigned":false,"hints":0,"coached":false}],"verdict":null,"rematch":null}');
CREATE TABLE passages (
    match INTEGER NOT NULL REFERENCES matches,
    serial INTEGER NOT NULL,
    first INTEGER NOT NULL,
    moves TEXT NOT NULL,
    marks TEXT NOT NULL,
    at INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (match, serial)
) WITHOUT ROWID;
INSERT INTO "passages" VALUES(1,0,0,'','',1798168200,1303380319);
INSERT INTO "passages" VALUES(1,1,0,'city a','6',1798168200,266727261);
INSERT INTO "passages" VALUES(1,2,1,'city b','6',1798168200,2516576458);
INSERT INTO "passages" VALUES(1,3,2,'city c','6',1798168200,3836704145);
INSERT INTO "passages" VALUES(1,4,3,'fire;d6 6;d6 5;d6 2;d6 6;d6 6;d6 6','6 7 7 7 7 7 7',1798168200,1505482973);
INSERT INTO "passages" VALUES(1,5,10,'aim a3','6',1798168200,2260252422);
INSERT INTO "passages" VALUES(1,6,10,'','',1798168200,1614156841);
INSERT INTO "passages" VALUES(1,7,10,'aim c3','6',1798168200,1290652358);
INSERT INTO "passages" VALUES(2,0,0,'','',1798168200,1303380319);
INSERT INTO "passages" VALUES(2,1,0,'pass','14',1798168200,770025530);
INSERT INTO "passages" VALUES(2,2,1,'pass','14',1798168200,2742868600);
INSERT INTO "passages" VALUES(2,3,2,'item;d6 3','4 5',1798168200,611412073);
INSERT INTO "passages" VALUES(3,0,0,'','',1798168200,1303380319);
INSERT INTO "passages" VALUES(3,1,0,'d12 9','15',1798168200,1870759959);
INSERT INTO "passages" VALUES(4,0,0,'','',1798168200,1303380319);
INSERT INTO "passages" VALUES(4,1,0,'drop 4','14',1798168201,1385653121);
INSERT INTO "passages" VALUES(6,0,0,'city a','6',1798168203,2487264050);
CREATE INDEX practice_matches ON matches (key) WHERE practice;
COMMIT;
