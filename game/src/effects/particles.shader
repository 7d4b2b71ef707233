(
    name: "Particles",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                // One of each for every burst: its place and age in seconds; its up and its life;
                // its colour and size; and its first radius, speed outward, speed upward and gravity.
                (name: "places", kind: Vector4Array(value: [], max_len: 16)),
                (name: "ups", kind: Vector4Array(value: [], max_len: 16)),
                (name: "looks", kind: Vector4Array(value: [], max_len: 16)),
                (name: "motions", kind: Vector4Array(value: [], max_len: 16)),
            ]),
            binding: 0
        ),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                // X and Y are the corner of a diamond. Z is 32 times the burst, plus the particle.
                layout(location = 0) in vec3 vertexPosition;

                out vec4 colour;

                void main()
                {
                    int burst = int(vertexPosition.z + 0.5) / 32;
                    vec4 place = properties.places[burst];
                    vec4 up = properties.ups[burst];
                    vec4 look = properties.looks[burst];
                    vec4 motion = properties.motions[burst];
                    vec3 random = fract(vertexPosition.z * vec3(0.618034, 0.754878, 0.569840) + place.xyz);

                    float age = place.w;
                    float left = max(1.0 - age / max(up.w * (0.6 + 0.4 * random.z), 1e-3), 0.0);
                    vec3 side = normalize(cross(up.xyz, vec3(0.48, 0.6, 0.64) + 1e-3 * up.zxy));
                    vec3 outward = cos(6.2832 * random.x) * side + sin(6.2832 * random.x) * cross(up.xyz, side);
                    float slowed = (1.0 - exp(-2.0 * age)) / 2.0;
                    vec3 point = place.xyz
                        + outward * (motion.x * (0.5 + 0.5 * random.z) + motion.y * (0.4 + 0.6 * random.y) * slowed)
                        + up.xyz * (motion.z * (1.0 - 0.8 * random.y) - 0.5 * motion.w * age) * age;

                    vec3 fromEye = point - fyrox_cameraData.position;
                    // One at the eye would cover the view.
                    float size = look.w * sqrt(left) * smoothstep(0.4, 1.6, length(fromEye));
                    vec3 across = normalize(cross(fromEye, up.xyz + 0.01 * side));
                    point += size * (across * vertexPosition.x + normalize(cross(across, fromEye)) * vertexPosition.y);
                    colour = vec4(look.rgb * (0.8 + 0.4 * random.x), 0.8) * min(2.0 * left, 1.0);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(point, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 colour;

                out vec4 FragColor;

                void main()
                {
                    FragColor = colour;
                }
            "#,
        )
    ],
)
