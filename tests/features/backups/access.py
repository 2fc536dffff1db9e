from tests.visitors import HOST

WHO_GETS_IN = dict.fromkeys(
    ["GET /backups", "POST /backups", "GET /backups/tables", "GET /backups/restore", "POST /backups/restore"], HOST
)
