// The same air as atmosphere.shader, for a planet that is a ball. That needs no search for the lowest
// point of a ray, which software rendering would pay for even if it were skipped.
(
    name: "AtmosphereBall",

    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Color(r: 110, g: 220, b: 255, a: 255)),
                (name: "radius", kind: Float(value: 20.0)),
                (name: "height", kind: Float(value: 9.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_lightsBlock", kind: PropertyGroup([]), binding: 3),
        (
            // Set by the Sun script, and used only while the scene shows no directional light.
            name: "sun",
            kind: PropertyGroup([
                (name: "direction", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "light", kind: Vector3(value: (0.0, 0.0, 0.0))),
            ]),
            binding: 4,
        ),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Front),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;

                out vec3 ray;
                flat out vec3 eye;
                flat out vec3 toSun;
                flat out vec3 dayColour;

                // The same choice as in facet.shader.
                vec3 findSun() {
                    vec3 toSun = normalize(sun.direction);
                    float warmest = -2.0;
                    for (int i = 0; i < fyrox_lightsBlock.lightCount; ++i) {
                        vec4 light = fyrox_lightsBlock.lightsColorRadius[i];
                        if (light.w > 1e9 && light.r - light.b > warmest) {
                            warmest = light.r - light.b;
                            toSun = normalize(fyrox_lightsBlock.lightsDirection[i]);
                        }
                    }
                    return toSun;
                }

                void main() {
                    mat4 world = fyrox_instanceData.worldMatrix;
                    mat3 toPlanet = inverse(mat3(world));
                    eye = toPlanet * (fyrox_cameraData.position - world[3].xyz);

                    // The mesh is far wider than the glow. Shade only the pixels of a ball that just
                    // holds the glow, at the depth of the mesh's far side.
                    float reach = length(vertexPosition);
                    vec3 onGlow = vertexPosition * min(1.03 * (properties.radius + properties.height) / reach, 1.0);
                    vec3 along = normalize(onGlow - eye);
                    float toLowest = -dot(eye, along);
                    float inside = sqrt(max(reach * reach - dot(eye, eye) + toLowest * toLowest, 0.0));
                    ray = along * (toLowest + inside);

                    toSun = normalize(toPlanet * findSun());
                    dayColour = S_SRGBToLinear(properties.colour).rgb;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(eye + ray, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 ray;
                flat in vec3 eye;
                flat in vec3 toSun;
                flat in vec3 dayColour;

                out vec4 FragColor;

                void main() {
                    vec3 along = normalize(ray);
                    float toLowest = -dot(eye, along);
                    vec3 lowest = eye + along * max(toLowest, 0.0);
                    float fromCentre = length(lowest);
                    float thick = clamp(1.0 - (fromCentre - properties.radius) / properties.height, 0.0, 1.0);
                    float ahead = smoothstep(-0.75, 0.55, toLowest / properties.radius);
                    float glow = thick * thick * ahead * ahead * properties.colour.a;
                    vec3 up = lowest / fromCentre;

                    float daylight = dot(up, toSun) + 0.25 * dot(along, toSun);
                    vec3 night = dayColour * vec3(0.5, 0.16, 0.42);
                    vec3 dusk = vec3(1.0, 0.3, 0.22);
                    vec3 tint = mix(night, dusk, smoothstep(-0.6, -0.05, daylight));
                    tint = mix(tint, dayColour, smoothstep(-0.05, 0.4, daylight));
                    FragColor = vec4(tint * glow * 0.9, glow * 0.7);
                }
            "#,
        ),
    ],
)
